subject: "{{#brand.name}}{{.}}: {{/brand.name}}Order {{data.orderId}} is on its way"
sms: "{{#brand.name}}{{.}}: {{/brand.name}}Order {{data.orderId}} is on its way.{{#data.trackingUrl}} {{.|link}}{{/data.trackingUrl}}"
title: Your order is on its way
intro: We have shipped your order.
carrier: Carrier
trackingNumber: Tracking number
expected: Expected delivery
view: Track your package
