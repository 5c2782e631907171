# The SMS keeps to the GSM alphabet, which has neither ç nor a no-break space (\_).
subject: "Votre reçu{{#brand.name}} {{.}}{{/brand.name}} pour la commande {{data.orderId}}"
sms: "{{#brand.name}}{{.}} : {{/brand.name}}Commande {{data.orderId}} réglée : {{data.total|money}}. Merci !"
title: Votre reçu
greeting: "Bonjour{{#recipient.name}} {{.}}{{/recipient.name}},"
intro: Merci pour votre commande. Nous avons bien reçu votre paiement.
order: Commande
date: Date
paymentMethod: Moyen de paiement
subtotal: Sous-total
discount: Remise
shipping: Livraison
tax: Taxes
balance: Solde du compte
total: Total payé
taxIncluded: "Dont {{data.taxIncluded|money}} de taxes"
invoiceNumber: Numéro de facture
buyerTaxId: Votre numéro fiscal
each: "{{unitAmount|money}} l’unité"
billingAddress: Adresse de facturation
shippingAddress: Adresse de livraison
town: "{{#postalCode}}{{.}} {{/postalCode}}{{city}}{{#state}}, {{.}}{{/state}}"
view: Voir le reçu en ligne
help: "Une question sur votre commande\_? Écrivez à "
colon: "\_: "
