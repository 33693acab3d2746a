"""What a marks folder stores: the homework, the take-ins, the decisions and the exported marks."""
