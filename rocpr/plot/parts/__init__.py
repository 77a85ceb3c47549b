"""The parts that figures and explorers are both built from. Private to rocpr."""
