subject: "{{#brand.name}}{{.}}: {{/brand.name}}Bestellung {{data.orderId}} ist unterwegs"
sms: "{{#brand.name}}{{.}}: {{/brand.name}}Bestellung {{data.orderId}} ist unterwegs.{{#data.trackingUrl}} {{.|link}}{{/data.trackingUrl}}"
title: Ihre Bestellung ist unterwegs
intro: wir haben Ihre Bestellung verschickt.
carrier: Versanddienst
trackingNumber: Sendungsnummer
expected: Voraussichtliche Lieferung
view: Sendung verfolgen
