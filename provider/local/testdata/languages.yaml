# Model-labelled flows in other languages: each option's examples, and messages by where they should lead.
German:
  examples:
    delivery: ["Wo ist mein Paket?", "Wann kommt meine Bestellung an?", Die Lieferung ist noch nicht da, Sendung verfolgen]
    refund: [Ich will mein Geld zurück, Bitte erstatten Sie den Betrag, Ich möchte eine Rückerstattung, Geld zurück bitte]
    login: [Ich habe mein Passwort vergessen, Ich kann mich nicht anmelden, Mein Konto ist gesperrt, Passwort ändern]
  messages:
    delivery: [wo bleibt mein Paket, meine Bestellung kommt nicht an, Lieferung verfolgen]
    refund: [ich will eine Erstattung, wann bekomme ich mein Geld zurück, Rückerstattung bitte]
    login: [Passwort vergessen, ich kann mich nicht mehr anmelden, Konto gesperrt]
    stay: [Guten Tag, wie wird das Wetter morgen, was kostet ein Bier, mein Hund ist still, alles Gute, das Gift, ich will tanzen, die Post ist rot]
Spanish:
  examples:
    delivery: ["¿Dónde está mi paquete?", "¿Cuándo llega mi pedido?", El envío no ha llegado, seguir el envío]
    refund: [Quiero que me devuelvan el dinero, Necesito un reembolso, Devuélvanme el importe, reembolso por favor]
    login: [Olvidé mi contraseña, No puedo iniciar sesión, Mi cuenta está bloqueada, cambiar la contraseña]
  messages:
    delivery: [dónde está el paquete, no llega mi pedido, mi envío]
    refund: [quiero un reembolso, no me han devuelto el dinero, mi dinero]
    login: [no recuerdo la contraseña, no puedo entrar en mi cuenta, cuenta bloqueada]
    stay: [buenos días, me gusta bailar con mis amigos, hola amigo, la casa grande, no me gusta el pan, una cerveza, mi madre, el mar]
Turkish:
  examples:
    delivery: ["Kargom nerede?", "Siparişim ne zaman gelecek?", Paketim hala gelmedi, kargo takibi]
    refund: [Paramı geri istiyorum, İade talep ediyorum, Ücreti iade edin, para iadesi]
    login: [Şifremi unuttum, Giriş yapamıyorum, Hesabım kilitlendi, şifre değiştirme]
  messages:
    delivery: [kargo nerede, siparişim gelmedi, paketim ne zaman gelir]
    refund: [iade istiyorum, paramı iade edin, ücret iadesi]
    login: [şifremi hatırlamıyorum, hesabıma giriş yapamıyorum, hesap kilitli]
    stay: [merhaba, bugün hava çok güzel, iyi günler, bir çay lütfen, ben de, on beş]
Russian:
  examples:
    delivery: ["Где моя посылка?", "Когда приедет заказ?", Доставка задерживается, отследить посылку]
    refund: [Верните мои деньги, Хочу оформить возврат, Прошу вернуть оплату, возврат денег]
    login: [Я забыл пароль, Не могу войти, Мой аккаунт заблокирован, сменить пароль]
  messages:
    delivery: [где посылка, заказ не приехал, когда доставка]
    refund: [хочу вернуть деньги, оформите возврат, верните оплату]
    login: [забыла пароль, не могу войти в аккаунт, аккаунт заблокировали]
    stay: [привет, какая завтра погода, я люблю кошек, да ну, спокойной ночи]
Chinese:
  examples:
    delivery: [我的包裹在哪里, 快递什么时候到, 订单还没送到, 查询物流]
    refund: [我要退款, 请把钱退给我, 怎么申请退款, 退钱]
    login: [我忘记密码了, 无法登录, 账号被锁了, 修改密码]
  messages:
    delivery: [包裹到哪里了, 快递还没到, 物流查询]
    refund: [申请退款, 把钱退回来, 我想退钱]
    login: [密码忘了, 登录不了, 账号锁了]
    stay: [你好, 明天天气怎么样, 中国人, 大学生, 一二三]
Japanese:
  examples:
    delivery: [荷物はどこですか, 注文はいつ届きますか, 配達がまだです, 荷物を追跡したい]
    refund: [返金してください, お金を返してほしい, 返金を申請したい, 払い戻し]
    login: [パスワードを忘れました, ログインできません, アカウントがロックされた, パスワード変更]
  messages:
    delivery: [荷物が届きません, 配達はいつですか, 注文を追跡]
    refund: [返金をお願いします, お金を返して, 払い戻しをしたい]
    login: [パスワードを忘れた, ログインできない, アカウントがロックされました]
    stay: [こんにちは, 明日は晴れるかな, 猫が好き, 日本, ありがとう]
Arabic:
  examples:
    delivery: [أين طردي؟, متى يصل طلبي؟, الشحنة لم تصل بعد, تتبع الشحنة]
    refund: [أريد استرداد أموالي, أعيدوا المبلغ من فضلكم, كيف أطلب استرداد المبلغ, استرداد النقود]
    login: [نسيت كلمة المرور, لا أستطيع تسجيل الدخول, حسابي مقفل, تغيير كلمة المرور]
  messages:
    delivery: [أين الشحنة, طلبي لم يصل, تتبع طردي]
    refund: [أريد استرداد المبلغ, أعيدوا أموالي, طلب استرداد]
    login: [نسيت كلمة السر, مشكلة في تسجيل الدخول, الحساب مقفل]
    stay: [مرحبا, كيف الطقس غدا, أحب القهوة, صباح الخير]
Hindi:
  examples:
    delivery: ["मेरा पार्सल कहाँ है?", "मेरा ऑर्डर कब आएगा?", डिलीवरी अभी तक नहीं हुई, पार्सल ट्रैक करें]
    refund: [मुझे पैसे वापस चाहिए, कृपया रिफंड कीजिए, रिफंड कैसे मिलेगा, पैसे लौटाइए]
    login: [मैं पासवर्ड भूल गया, लॉगिन नहीं हो रहा, मेरा खाता बंद हो गया, पासवर्ड बदलना है]
  messages:
    delivery: [पार्सल कहाँ है, ऑर्डर नहीं आया, डिलीवरी कब होगी]
    refund: [पैसे वापस करो, रिफंड चाहिए, मेरे पैसे लौटाइए]
    login: [पासवर्ड भूल गई, लॉगिन नहीं होता, खाता बंद है]
    stay: [नमस्ते, कल मौसम कैसा रहेगा, मुझे चाय पसंद है, शुभ रात्रि]
Hindi and English:
  examples:
    delivery: [mera parcel kahan hai, order kab aayega, delivery abhi tak nahi hui, "Where is my parcel?"]
    refund: [mujhe refund chahiye, paise wapas karo, refund kab milega, I want my money back]
    login: [password bhool gaya, login nahi ho raha, account lock ho gaya, I forgot my password]
  messages:
    delivery: [parcel kab aayega, mera order kahan hai, my delivery is late]
    refund: [refund do please, mere paise wapas chahiye, please refund me]
    login: [password yaad nahi, mera account lock hai, I cannot log in]
    stay: [kya haal hai, aaj mausam accha hai, chalo bye, main ghar par, what a lovely day]
English and others:
  examples:
    delivery: ["Where is my parcel?", "When will my order arrive?", The delivery is late, Track my package for me, "Wo ist mein Paket?", 我的包裹在哪里]
    refund: [I want my money back, Please refund the payment, "How do I get a refund?", Give me back what I paid, Quiero un reembolso, Верните деньги]
    login: [I forgot my password, I cannot log in, My account is locked, Help me reset my password, mot de passe oublié, パスワードを忘れました]
  messages:
    delivery: [has my package shipped, wo ist das Paket, 包裹在哪里]
    refund: [please reimburse me, un reembolso, верните мои деньги]
    login: [my password is rejected, mot de passe, パスワードを忘れた]
    stay: [wo ist mein Hut, quiero un taco, bon appétit, mein Gott, un amigo, pas de chance, 你好, привет, de nada]
