subject: "{{#brand.name}}{{.}} : {{/brand.name}}Votre paiement n’a pas abouti"
sms: "{{#brand.name}}{{.}} : {{/brand.name}}Votre paiement de {{data.amount|money}} a échoué.{{#data.paymentUrl}} {{.|link}}{{/data.paymentUrl}}"
title: Votre paiement n’a pas abouti
intro: Nous n’avons pas pu encaisser votre paiement. Merci de vérifier vos informations de paiement.
amount: Montant
reason: Motif
retry: "Nous réessaierons le {{data.retryOn|date}}."
view: Mettre à jour le moyen de paiement
help: "Une question\_? Écrivez à "
