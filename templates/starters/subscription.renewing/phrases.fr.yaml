subject: "{{#brand.name}}{{.}} : {{/brand.name}}Votre abonnement sera renouvelé le {{data.renewsOn|date}}"
title: Votre abonnement sera bientôt renouvelé
intro: Pour conserver votre abonnement, vous n’avez rien à faire.
plan: Abonnement
renewsOn: Date de renouvellement
amount: Montant
cancel: Si vous ne souhaitez pas être débité, résiliez avant cette date.
view: Gérer votre abonnement
help: "Une question\_? Écrivez à "
