subject: "{{#brand.name}}{{.}} : {{/brand.name}}La commande {{data.orderId}} a été annulée"
title: Votre commande a été annulée
intro: Cette commande a été annulée et ne sera pas expédiée.
reason: Motif
refund: "Nous vous rembourserons {{amount|money}}."
view: Voir votre commande
