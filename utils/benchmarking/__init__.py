"""The program behind utils/benchmark. Each section makes one table."""
