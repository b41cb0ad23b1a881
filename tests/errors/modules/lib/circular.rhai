import "lib/circular" as circular;
