"""The public functions, which `boruta_lab` exports beside the selector."""
