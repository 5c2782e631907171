subject: "{{#brand.name}}{{.}} : {{/brand.name}}La commande {{data.orderId}} est en route"
sms: "{{#brand.name}}{{.}} : {{/brand.name}}Commande {{data.orderId}} expédiée.{{#data.trackingUrl}} {{.|link}}{{/data.trackingUrl}}"
title: Votre commande est en route
intro: Nous avons expédié votre commande.
carrier: Transporteur
trackingNumber: Numéro de suivi
expected: Livraison prévue
view: Suivre le colis
