description: All or a part of an order was refunded
