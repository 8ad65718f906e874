"""The command line. Each command is a module with `declare(parser)` and `execute(options)`."""
