subject: "{{#brand.name}}{{.}}: {{/brand.name}}Your refund for order {{data.orderId}}"
title: Your refund
intro: "We have refunded {{data.amount|money}} to you."
refunded: Refunded
reason: Reason
delay: It can take some days to show on your statement.
view: View your order
