subject: "{{#brand.name}}{{.}}: {{/brand.name}}Tu suscripción se renueva el {{data.renewsOn|date}}"
title: Tu suscripción se renueva pronto
intro: Para mantener tu suscripción, no tienes que hacer nada.
plan: Suscripción
renewsOn: Fecha de renovación
amount: Importe
cancel: Si no quieres que te cobremos, cancela antes de esa fecha.
view: Gestionar tu suscripción
help: "¿Tienes dudas? Escribe a "
