description: An order, or a part of one, is on its way
