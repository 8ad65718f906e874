"""The kinds of model that an experiment can hold. `model` says what each must do."""
