subject: "{{#brand.name}}{{.}}: {{/brand.name}}El pedido {{data.orderId}} está en camino"
sms: "{{#brand.name}}{{.}}: {{/brand.name}}Pedido {{data.orderId}} enviado.{{#data.trackingUrl}} {{.|link}}{{/data.trackingUrl}}"
title: Tu pedido está en camino
intro: Hemos enviado tu pedido.
carrier: Transportista
trackingNumber: Número de seguimiento
expected: Entrega prevista
view: Seguir el envío
