description: An order will not be fulfilled
