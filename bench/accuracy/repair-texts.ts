// Short good texts in the style of posts, listings and source code. A model wrote and labelled them.

/** Ordinary text. Much of it has one non-ASCII character, the least evidence that mojibake has. */
export const EVERYDAY_TEXTS: string[] = `
I don’t know what you’re talking about
meet me at the café at 5
Only £20 for the whole weekend!
© 2019 Acme Corp. All rights reserved.
It was 35°C in the shade
Beyoncé just dropped a new album
RT @user: this is so true… http://t.co/abc
“Nothing,” he said.
The war — if you can call it that — was over
pages 10–12
Pokémon GO is down again
a 1920×1080 screen
add ½ cup of sugar
a pore size of 0.2 μm
5 µg per ml
Price:\xa0$40
Hello.\xa0 How are you?
\ufeffid,name,address
Windows® and Office™
• First item
Home » News » Sport
tickets from €15
jalapeño poppers
so naïve
Motörhead live in Zürich
São Paulo
Señor, ¿qué pasó?
¡Feliz cumpleaños!
Él no está aquí
MÉXICO
ESPAÑA GANA
Ángel Di María
1º de maio
Não sei o que você quer
É isso aí
às vezes eu vou à praia
PROMOÇÃO DE VERÃO
Il est déjà là
À bientôt
Ça va très bien, merci
voilà un bon exemple
«\xa0Bonjour\xa0», dit-elle
un œuf à la coque
ÉTAT DES LIEUX
La città è bella
perché no
Größe und Gewicht
Viele Grüße aus Köln
Übung macht den Meister
Straße
„Das ist gut“, sagte er
Ärger mit dem Chef
på väg hem
Ålesund
smørrebrød og øl
Hyvää päivää
Björk Guðmundsdóttir
Þetta er frábært
Zażółć gęślą jaźń
Łódź
Lech Wałęsa
dziękuję
Dvořák
Škoda Octavia
Petr Čech
Novak Đoković
Ibrahimović scores again
Jó éjszakát, Győr
Mulțumesc, București
İstanbul'da yaşıyorum
nasılsın
Erdoğan
Rīga ir skaista
ačiū labai
Tiếng Việt rất hay
Thành phố Hồ Chí Minh
Tōkyō
Hawaiʻi
Azərbaycan
/ˈfəʊ.tə.ɡrɑːf/
Привет, как дела?
Я не знаю
да
Tom и Jerry
Россия
Дякую, все добре
Қазақстан
Καλημέρα κόσμε
the α and β subunits
10 kΩ resistor
שלום עולם
مرحبا بالعالم
سلام، خوبی؟
नमस्ते दुनिया
ধন্যবাদ
வணக்கம்
สวัสดีครับ
გამარჯობა
Բարեւ
ሰላም
你好，世界
謝謝你的幫忙
中
おはようございます
東京タワー
ｷﾀ━(ﾟ∀ﾟ)━!
안녕하세요
ㅋㅋㅋ 대박
love this 😍
😂😂😂
good night ❤️
I ♥ NY
★★★★☆
✔ done
go team 🇧🇷⚽
👨‍👩‍👧 family day
♫ la la la ♪
next →
x ≤ y and y ≠ 0
∀x ∈ ℝ, x² ≥ 0
¯\\_(ツ)_/¯
( ͡° ͜ʖ ͡°)
(╯°□°）╯︵ ┻━┻
ಠ_ಠ
ʕ•ᴥ•ʔ
(ง'̀-'́)ง
𝓯𝓪𝓷𝓬𝔂 text
ﬁnal ofﬁce
cafe\u0301 au lait
zero\u200bwidth
soft\xadware
├── src
§ 12 Abs. 3
±0.5 mm
80 m² apartment
¥1,000
Ø 12 mm
don´t worry
`
  .trim()
  .split('\n')

/** Good text that some reading turns into well-formed characters. */
export const DECEPTIVE_TEXTS: string[] = `
HOJE EU FICO SÓ…
ATÉ AMANHÃ…
MINHA IRMÃ É LINDA
MAÇÃ VERDE
CADÊ MINHA IRMÃ?
EU AMO VOCÊ…
“VOCÊ”
é você??
pois é…”
NESCAFÉ® Gold
NESTLÉ™
JOSÉ’S BAR
CHLOË’S ROOM
Chloé…”
“la Brontë…”
CAFÉ—BAR
«CAFÉ»
LIBERTÉ\xa0!
«\xa0c’est terminé\xa0»
il a été tué\xa0… hier
« déjà »
voilà « le » problème
l’été à l’école
d’être
c’était
jusqu’à demain
—él dijo
—¿Qué?
«él»
¡¡AQUÍ¡¡
SÍ… CLARO
PERÚ–CHILE
OLÉ¡
qué¡¡
PERCHÈ…
COSÌ…
PIÙ»
CITTÀ’
Das ist groß“
„Ich weiß…“
»Fuß«
Spaß…
Gruß\xa0Peter
MENÜ–KARTE
TSCHÖ…
HÖR PÅ…
PÅ VEI HJEM
Å være eller ikke være
”HYVÄ”
KYLLÄ…
så…”
MALMÖ–LUND
VIÐ ERUM HÉR
það…“
VÝŠKA
ÚŽASNÝ
PROHLÍŽEČ
MŮŽE
TĚŽKÝ
NĚŠ
MÔŽE
VÄČŠÍ
KSIĘŻYC
CZĘŚĆ
RÓŻA
PÓŁ
ÓŚ
IŠĖJIMAS
ÇĞİÖŞÜ
DÜŞÜK
AÇIŞ
Від
Він і вона
ВІДЕО
Ні
Ці
ДІЇ
Её
Всё
Сёмга
ЧЁ
«Я»
«ОК»
В\xa0доме
С\xa0днём рождения
Я…
ТЭЦ–2
её…»
ΤΈΛΟΣ
ΓΆΤΑ
Σ’ αγαπώ
ΜΕ\xa0ΤΟ
ยก
รถ
x = √π
√∞
√∑x²
a√±b
∆µ ≈ ±5
≈π/2
Ω≈∞
∂Ω
2×½
3×£5
4ײ
10×°C
Ø½"
ר12
1÷½
¼ ½ ¾
E=mc²³
¬¬
¬ß
ºª
°°°
±±
µµ
§§ 3–5
¶¶
«»
»»» next
«««
···
´´hi´´
¡¿Qué?!
¿¡
£££
€€
©®™
†‡
¤¤¤
`
  .concat(
    String.raw`└─┴─┴─┴─┘
┌──┬──┐
├──┼──┤
╔═╦═╗
╚╝
├┤
─┐
│├─
╠═╣
░▒▓█▓▒░
▄▀▄▀▄
█▌ 45%
═╗ ╔═
/[àâçéèêëîïôûùüÿ]/
[ÀÁÂÃÄÅ]
[À-ÖØ-öø-ÿ]
[áéíóúñÁÉÍÓÚÑ]
[äöüÄÖÜß]
[a-zA-ZæøåÆØÅ]
'àèìòù'
âêîôû
ÃÕãõ
ÇÃÕÉ
[ąćęłńóśźż]
[а-яА-ЯёЁ]
áàãâä
ÐÞðþ
Â Ê Î Ô Û
Ã is A with a tilde
Â
(´･ω･)
(°ロ°)
ò_ó
Ò_Ó
ô¿ô
Ö_Ö
(¬º-°)¬
°º¤ø,¸¸,ø¤º°
¸.·´¯·.¸
«´¨·.¸¸.·¨»
Ƹ̵̡Ӝ̵̨̄Ʒ
ÐÅ®K ÅñGê£
×º°”˜
ñ_ñ
ÙwÚ
ÓwÒ
模式
联通
陆
茅台
鲁迅
陇南
卢芦
ﾃｽﾄ
ﾊｼ
ﾁｮｺ
ﾔｯﾀｰ
魑魅魍魎
饕餮
耄耋
囧rz
치킨
`,
  )
  .trim()
  .split('\n')
