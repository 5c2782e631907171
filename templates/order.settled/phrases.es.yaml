# The SMS keeps to the GSM alphabet, which has no á, í, ó or ú.
subject: "Tu recibo{{#brand.name}} de {{.}}{{/brand.name}} del pedido {{data.orderId}}"
sms: "{{#brand.name}}{{.}}: {{/brand.name}}Pedido {{data.orderId}} pagado: {{data.total|money}}. ¡Gracias!"
title: Tu recibo
greeting: "Hola{{#recipient.name}}, {{.}}{{/recipient.name}}:"
intro: Gracias por tu pedido. Hemos recibido tu pago.
order: Pedido
date: Fecha
paymentMethod: Método de pago
subtotal: Subtotal
discount: Descuento
shipping: Envío
tax: Impuestos
balance: Saldo de la cuenta
total: Total pagado
taxIncluded: "Incluye {{data.taxIncluded|money}} de impuestos"
invoiceNumber: Número de factura
buyerTaxId: Tu número de identificación fiscal
each: "{{unitAmount|money}} por unidad"
billingAddress: Dirección de facturación
shippingAddress: Dirección de envío
town: "{{#postalCode}}{{.}} {{/postalCode}}{{city}}{{#state}}, {{.}}{{/state}}"
view: Ver el recibo en línea
help: "¿Tienes dudas sobre tu pedido? Escribe a "
colon: ": "
