"""The persuasion system of Parsons, Wooldridge and Amgoud."""
