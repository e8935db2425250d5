"""The figures, explorers and exercise checks of each notebook, a module to a notebook."""
