fn sides() { 4 }
