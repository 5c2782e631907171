subject: "{{#brand.name}}{{.}}: {{/brand.name}}Restablece tu contraseña"
title: Restablece tu contraseña
intro: Hemos recibido una solicitud para restablecer tu contraseña.
view: Elegir una contraseña nueva
expires: "El enlace es válido durante {{data.expiresInMinutes|number}} minutos."
ignore: Si no lo has pedido, puedes ignorar este correo. Tu contraseña no cambiará.
help: "¿Tienes dudas? Escribe a "
