subject: "{{#brand.name}}{{.}}: {{/brand.name}}Order {{data.orderId}} has been cancelled"
title: Your order has been cancelled
intro: This order has been cancelled, and will not be sent.
reason: Reason
refund: "We will refund {{amount|money}} to you."
view: View your order
