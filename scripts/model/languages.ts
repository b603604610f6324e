// The languages of the model.

export interface Language {
  /** The CLDR locale. */
  code: string
  script: string
  /** Its approximate share of the text that is not in Unicode. */
  weight: number
  /** Its name in Lingua. */
  lingua: string | undefined
  /** The code of its translation of the Universal Declaration of Human Rights. */
  udhr: string
  /** The letters that it adds to ASCII, if its script is Latin. */
  letters: string
  /** The country whose place names are in this language, if GeoNames has them in its script. */
  country: string | undefined
}

const COUNTRIES: Record<string, string> = Object.fromEntries(
  (
    'en-GB de-DE fr-FR es-ES pt-BR it-IT nl-NL da-DK no-NO sv-SE fi-FI fo-FO sq-AL et-EE ' +
    'lv-LV lt-LT pl-PL cs-CZ sk-SK hu-HU sl-SI hr-HR ro-RO tr-TR mt-MT vi-VN is-IS'
  )
    .split(' ')
    .map((locale) => locale.split('-')),
)

const TONES = '\u0300\u0301\u0303\u0309\u0323'
const VIETNAMESE = [...'aăâeêioôơuưy']
  .flatMap((vowel) => ['', ...TONES].map((tone) => (vowel + tone).normalize()))
  .filter((letter) => letter > 'z')
  .join('')

// The scorer requires this order: English, the other Latin languages, the rest, and CJK last.
const TABLE = `
en latin 100 english eng
de latin 40 german deu_1996 äöüß
fr latin 40 french fra àâçèéêëîïôùûœ
es latin 40 spanish spa áéíñóúü
pt latin 25 portuguese por_BR àáâãçéêíóôõú
it latin 20 italian ita àèéìòù
nl latin 10 dutch nld éèëïóö
da latin 6 danish dan åæøé
no latin 6 bokmal nob åæøéô
sv latin 8 swedish swe åäöé
fi latin 6 finnish fin äöšž
is latin 1.5 icelandic isl áæðéíóöúýþ
fo latin 0.2 - fao áæðíóøúý
ga latin 1 irish gle áéíóú
gd latin 0.4 - gla àèìòù
cy latin 0.8 welsh cym âêîôûŵŷïëáàéö
br latin 0.4 - bre âêñùüé
ca latin 2 catalan cat àçèéíïòóúü
gl latin 0.5 - glg áéíñóúü
eu latin 0.4 basque eus ñ
af latin 0.5 afrikaans afr èéêëîïôû
sq latin 0.8 albanian als çë
lb latin 0.1 - ltz äéëè
id latin 2 indonesian ind
et latin 2 estonian est äõöüšž
lv latin 2 latvian lav āčēģīķļņšūž
lt latin 2.5 lithuanian lit ąčęėįšųūž
pl latin 15 polish pol ąćęłńóśźż
cs latin 12 czech ces áčďéěíňóřšťúůýž
sk latin 4 slovak slk áäčďéíĺľňóôŕšťúýž
hu latin 10 hungarian hun áéíóöőúüű
sl latin 3 slovene slv čšžć
hr latin 4 croatian hrv čćđšž
ro latin 4 romanian ron_2006 ăâîşţ
hsb latin 0.05 - hsb čćěłńóřšźž
tr latin 10 turkish tur âçğıîöşüûİ
mt latin 0.4 - mlt àċèġħìòùż
eo latin 0.4 esperanto epo ĉĝĥĵŝŭ
se latin 0.1 - sme áčđŋšŧž
vi latin 2 vietnamese vie đ${VIETNAMESE}${TONES}
ru cyrillic 50 russian rus
uk cyrillic 6 ukrainian ukr
bg cyrillic 6 bulgarian bul
sr cyrillic 2 serbian srp_cyrl
mk cyrillic 1 macedonian mkd
be cyrillic 1 belarusian bel
kk cyrillic 0.4 kazakh kaz
tg cyrillic 0.1 - tgk
el greek 8 greek ell_monotonic
he hebrew 5 hebrew heb
he-visual hebrew 0.5 hebrew heb
ar arabic 8 arabic arb
fa arabic 1 persian pes_1
ur arabic 0.3 urdu urd
th thai 5 thai tha
zh cjk 120 chinese cmn_hans
zh-Hant cjk 40 chinese cmn_hant
ja cjk 50 japanese jpn
ko cjk 30 korean kor`

export const LANGUAGES: Language[] = TABLE.trim()
  .split('\n')
  .map((line) => line.split(' '))
  .map(([code, script, weight, lingua, udhr, letters = '']) => ({
    code,
    script,
    weight: Number(weight),
    lingua: lingua === '-' ? undefined : lingua,
    udhr,
    letters,
    country: COUNTRIES[code],
  }))
