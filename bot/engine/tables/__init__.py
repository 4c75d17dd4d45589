"""What a table is: steps, rows, rules files, and the catalogue that finds them."""
