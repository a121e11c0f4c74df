/* Windows has all that Expat needs, and Expat knows it. */
