subject: "{{#brand.name}}{{.}}: {{/brand.name}}Pedidos nuevos ({{digest.count|number}})"
title: Pedidos nuevos
intro: Esto es lo que te han pedido.
view: Ver tus pedidos
help: "¿Tienes dudas? Escribe a "
