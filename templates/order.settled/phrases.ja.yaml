# One SMS segment holds 70 characters in Japanese.
subject: "{{#brand.name}}【{{.}}】{{/brand.name}}お支払い明細（注文番号 {{data.orderId}}）"
sms: "{{#brand.name}}{{.}}：{{/brand.name}}ご注文{{data.orderId}} お支払い完了 {{data.total|money}}"
title: お支払い明細
greeting: "{{#recipient.name}}{{.}} 様{{/recipient.name}}{{^recipient.name}}お客様{{/recipient.name}}"
intro: ご注文ありがとうございます。お支払いを確認いたしました。
order: 注文番号
date: 日付
paymentMethod: お支払い方法
subtotal: 小計
discount: 割引
shipping: 送料
tax: 税額
balance: アカウント残高
total: お支払い合計
taxIncluded: "（うち税額 {{data.taxIncluded|money}}）"
invoiceNumber: 請求書番号
buyerTaxId: お客様の登録番号
each: "単価 {{unitAmount|money}}"
billingAddress: 請求先
shippingAddress: お届け先
town: "{{#postalCode}}〒{{.}} {{/postalCode}}{{state|default:}}{{city}}"
view: 明細をオンラインで見る
help: ご注文に関するお問い合わせ：
colon: ：
