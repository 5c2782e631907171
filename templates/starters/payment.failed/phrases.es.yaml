subject: "{{#brand.name}}{{.}}: {{/brand.name}}No se ha podido realizar tu pago"
sms: "{{#brand.name}}{{.}}: {{/brand.name}}Tu pago de {{data.amount|money}} ha fallado.{{#data.paymentUrl}} {{.|link}}{{/data.paymentUrl}}"
title: No se ha podido realizar tu pago
intro: No hemos podido cobrar tu pago. Revisa tus datos de pago.
amount: Importe
reason: Motivo
retry: "Lo intentaremos de nuevo el {{data.retryOn|date}}."
view: Actualizar los datos de pago
help: "¿Tienes dudas? Escribe a "
