subject: "{{#brand.name}}{{.}}: {{/brand.name}}Tu reembolso del pedido {{data.orderId}}"
title: Tu reembolso
intro: "Te hemos reembolsado {{data.amount|money}}."
refunded: Reembolsado
reason: Motivo
delay: Puede tardar unos días en aparecer en tu extracto.
view: Ver tu pedido
