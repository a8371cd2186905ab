"""Every proposition that can come up in one game, numbered, so that a set of them is an integer.

Beliefs only pass from agent to agent, so all lie in the closure of everyone's first beliefs.
"""

from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache, partial

from bilattice import Belnap, Fact, Proposition, Term, Theory

from ..category.bitsets import members, singles
from ..dialogue.budget import Budget
from ..syntax import InputError

MAX_STEPS = 5_000_000
_KNOWN = (Belnap.T, Belnap.F, Belnap.I)
_BY_BITS = (Belnap.U, *_KNOWN)


class Universe:
    """The k-th term has the bits 3k, 3k + 1 and 3k + 2 for t, f and i; the rules come after.

    `term:u` is in every theory, so it is the empty set.
    """

    def __init__(self, theory: Theory, others: Iterable[Proposition]) -> None:
        known = dict.fromkeys((*theory.given, *theory, *others))
        self.terms = list(dict.fromkeys(p.term for p in known if isinstance(p, Fact)))
        self.propositions: list[Proposition] = [Fact(t, v) for t in self.terms for v in _KNOWN]
        self.propositions += [p for p in known if not isinstance(p, Fact)]
        self._numbers = {proposition: at for at, proposition in enumerate(self.propositions)}
        self.truths = ((1 << 3 * len(self.terms)) - 1) // 7
        """Every `term:t`. A set of terms is a part of this."""
        self._uses = defaultdict[int, list[tuple[int, int]]](list)
        self._reasons = defaultdict[int, int](int)
        for t in singles(self.truths):
            f, i = t << 1, t << 2
            self._clause(t | f, i)
            self._clause(i, t | f)
        for rule, fact, conclusion in theory.applications:
            self._clause(self.set_of([rule, fact]), self.set_of([conclusion]))
        self._remember()

    def _remember(self) -> None:
        self.add = lru_cache(maxsize=1 << 16)(self._add)
        self.cone = lru_cache(maxsize=1 << 12)(self._cone)
        self._search = lru_cache(maxsize=1 << 16)(self._minimal_beyond)

    def __getstate__(self) -> dict[str, object]:
        return {name: value for name, value in vars(self).items() if not callable(value)}

    def __setstate__(self, state: dict[str, object]) -> None:
        vars(self).update(state)
        self._remember()

    def _clause(self, body: int, head: int) -> None:
        for number in members(body):
            self._uses[number].append((body, head))
        for number in members(head):
            self._reasons[number] |= body

    def __contains__(self, proposition: Proposition) -> bool:
        trivial = isinstance(proposition, Fact) and proposition.value is Belnap.U
        return trivial or proposition in self._numbers

    def set_of(self, propositions: Iterable[Proposition]) -> int:
        return sum({1 << self._numbers[p] for p in propositions if p in self._numbers})

    def listed(self, propositions: int) -> list[Proposition]:
        return [self.propositions[number] for number in members(propositions)]

    def term_set(self, term: Term) -> int:
        return self.set_of([Fact(term, Belnap.T)])

    def terms_in(self, terms: int) -> list[Term]:
        return [self.terms[number // 3] for number in members(terms)]

    def value(self, theory: int, term: Term) -> Belnap:
        """The strongest value that a theory gives a term."""
        number = self._numbers.get(Fact(term, Belnap.T))
        return Belnap.U if number is None else _BY_BITS[theory >> number & 3]

    def consistent(self, theory: int) -> bool:
        return not theory >> 2 & self.truths

    def disputes(self, a: int, b: int) -> int:
        """The terms on which two theories disagree (3.1): t in one, and f in the other."""
        differ = a ^ b
        return differ & differ >> 1 & (a ^ a >> 1) & self.truths

    def _add(self, theory: int, more: int) -> int:
        """cl(theory ∪ more), for a closed theory."""
        new = list(members(more & ~theory))
        theory |= more
        for number in new:
            for body, head in self._uses.get(number, ()):
                if head & ~theory and not body & ~theory:
                    new += members(head & ~theory)
                    theory |= head
        return theory

    def _cone(self, goals: int) -> int:
        """Everything that could take part in deriving these."""
        queue = list(members(goals))
        for number in queue:
            new = self._reasons.get(number, 0) & ~goals
            queue += members(new)
            goals |= new
        return goals

    def argument(self, goal: int, base: int, pool: int, spent: int) -> int:
        """A minimal Φ ⊆ pool with the goal in cl(base ∪ Φ), but not within `spent`; else 0."""
        cone = self.cone(goal)
        pool &= cone & ~base
        return self._search(goal, base & cone, pool, spent & pool) if pool & ~spent else 0

    def _minimal_beyond(self, goal: int, base: int, pool: int, spent: int) -> int:
        # Any other minimal set lacks a member of the one just found, so branch on that member.
        pools, seen, budget = [pool], {pool}, Budget(MAX_STEPS, partial(self._too_long, goal))
        while pools:
            pool = self._relevant(goal, base, pools.pop())
            if not pool & ~spent:
                continue
            budget.spend(pool.bit_count() ** 2, on_credit=len(seen) == 1)
            least = pool
            for member in (*singles(pool & spent), *singles(pool & ~spent)):
                if self._add(base, least ^ member) & goal:
                    least ^= member
            if least & ~spent:
                return least
            fresh = [rest for member in singles(least) if (rest := pool ^ member) not in seen]
            seen.update(fresh)
            pools += fresh
        return 0

    def _too_long(self, goal: int) -> InputError:
        search = f"the search for arguments about {self.listed(goal)[0]}"
        return InputError(f"{search} passed its limit of {MAX_STEPS:,} steps")

    def _relevant(self, goal: int, base: int, pool: int) -> int:
        """The part of the pool that some derivation of the goal could use."""
        known = self._add(base, pool)
        if not goal & known & ~base:
            return 0
        bodies = defaultdict[int, int](int)
        for number in members(known & ~base):
            for body, head in self._uses.get(number, ()):
                if not body & ~known and not body & goal:
                    for conclusion in members(head):
                        bodies[conclusion] |= body & ~base
        queue = list(members(goal))
        for number in queue:
            queue += members(bodies[number] & ~goal)
            goal |= bodies[number]
        return pool & goal
