"""Other programs' logs, a module for each. `profiles` turns their utilities into ours."""
