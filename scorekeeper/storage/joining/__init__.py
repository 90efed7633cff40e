"""Making two groups one."""
