subject: "{{#brand.name}}{{.}}: {{/brand.name}}Tu código de verificación"
sms: "{{#brand.name}}{{.}}: {{/brand.name}}Tu clave es {{data.code}}. No la compartas."
title: Tu código de verificación
intro: Introduce este código para continuar.
expires: "Es válido durante {{data.expiresInMinutes|number}} minutos."
ignore: No lo compartas con nadie. Si no lo has pedido, puedes ignorar este correo.
help: "¿Tienes dudas? Escribe a "
