subject: "{{#brand.name}}【{{.}}】{{/brand.name}}お支払いを完了できませんでした"
sms: "{{#brand.name}}{{.}}：{{/brand.name}}{{data.amount|money}}のお支払いに失敗しました{{#data.paymentUrl}} {{.|link}}{{/data.paymentUrl}}"
title: お支払いを完了できませんでした
intro: お支払いの処理ができませんでした。お支払い情報をご確認ください。
amount: 金額
reason: 理由
retry: "{{data.retryOn|date}}に再度お手続きいたします。"
view: お支払い情報を更新する
help: お問い合わせ：
