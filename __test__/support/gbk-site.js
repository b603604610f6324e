// A GBK site on loopback, for the recipes of docs/scraping.md.
'use strict'

const iconv = require('iconv-lite')
const { startServer } = require('.')

const encodeGbk = (text) => iconv.encode(text, 'gbk')

const PROSE = '<p>网页常常没有说明自己的编码,浏览器只好根据内容来猜测。'
const LINKS = '<a href="s?wd=中文">一</a><a href="s?wd=文字">二</a><a href="http://[">三</a>'
const PAGE = encodeGbk(`<title>编码与解码</title>${LINKS}${PROSE}`)
const PAGES = {
  '/news/': PAGE,
  '/news/?wd=%D6%D0%CE%C4': PAGE,
  '/news/s?wd=%D6%D0%CE%C4': encodeGbk(`<title>搜索:中文</title>${PROSE}`),
  '/news/s?wd=%CE%C4%D7%D6': encodeGbk(`<title>搜索:文字</title>${PROSE}`),
  '/news/%D0%C2%CE%C5?wd=%D6%D0%CE%C4': PAGE,
  '/news/%E6%96%B0%E9%97%BB?wd=%E4%B8%AD%E6%96%87': PAGE,
}
const LOCATIONS = {
  '/moved': '/news/',
  '/loop': '/loop',
  '/raw-gbk': encodeGbk('news/新闻?wd=中文').toString('latin1'),
  '/raw-utf8': Buffer.from('news/新闻?wd=中文').toString('latin1'),
}

/** Returns the site's origin and the list of requested URLs. `headers` are sent with every page. */
async function startSite(t, headers = {}) {
  const requests = []
  const origin = await startServer(t, ({ url, socket }, response) => {
    requests.push(url)
    const [route] = url.split('?')
    if (route === '/reset') return socket.destroy()
    if (route in LOCATIONS) return response.writeHead(302, { location: LOCATIONS[route] }).end()
    if (route === '/portal') {
      const elsewhere = `<a href="http://localhost:${socket.localPort}/elsewhere">`
      response.writeHead(200, { 'content-type': 'text/html' })
      return response.end(encodeGbk(`<title>编码与解码</title>${elsewhere}<a href=news/>${PROSE}`))
    }
    const page = route === '/dropped' ? PAGE : PAGES[url]
    if (!page) return response.writeHead(404).end()
    response.writeHead(200, { 'content-type': 'text/html', ...headers })
    if (route === '/dropped') response.write(page, () => socket.end())
    else response.end(page)
  })
  return { origin, requests }
}

module.exports = { PAGE, encodeGbk, startSite }
