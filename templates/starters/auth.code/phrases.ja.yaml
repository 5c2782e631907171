subject: "{{#brand.name}}【{{.}}】{{/brand.name}}確認コードのお知らせ"
sms: "{{#brand.name}}{{.}}：{{/brand.name}}確認コードは{{data.code}}です。他人に教えないでください"
title: 確認コード
intro: 続行するには、このコードを入力してください。
expires: "有効期限は{{data.expiresInMinutes|number}}分です。"
ignore: このコードは他人に教えないでください。お心当たりがない場合は、このメールを破棄してください。
help: お問い合わせ：
