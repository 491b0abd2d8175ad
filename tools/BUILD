# Marks the package of the build rules.
