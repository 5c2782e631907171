subject: "{{#brand.name}}{{.}} : {{/brand.name}}Votre remboursement pour la commande {{data.orderId}}"
title: Votre remboursement
intro: "Nous vous avons remboursé {{data.amount|money}}."
refunded: Montant remboursé
reason: Motif
delay: Il peut s’écouler quelques jours avant qu’il apparaisse sur votre relevé.
view: Voir votre commande
