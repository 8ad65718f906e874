"""Writing and reading files: experiments, CSV and the commands' JSON."""
