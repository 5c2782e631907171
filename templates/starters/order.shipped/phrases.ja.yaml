subject: "{{#brand.name}}【{{.}}】{{/brand.name}}商品を発送しました（注文番号 {{data.orderId}}）"
sms: "{{#brand.name}}{{.}}：{{/brand.name}}ご注文{{data.orderId}}を発送しました{{#data.trackingUrl}} {{.|link}}{{/data.trackingUrl}}"
title: 商品を発送しました
intro: ご注文の商品を発送いたしました。
carrier: 配送業者
trackingNumber: 追跡番号
expected: お届け予定日
view: 配送状況を確認する
