subject: "{{#brand.name}}{{.}}: {{/brand.name}}El pedido {{data.orderId}} se ha cancelado"
title: Tu pedido se ha cancelado
intro: Este pedido se ha cancelado y no se enviará.
reason: Motivo
refund: "Te reembolsaremos {{amount|money}}."
view: Ver tu pedido
