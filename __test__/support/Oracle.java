import java.net.URLEncoder;
import java.nio.charset.Charset;

/** Prints java-urlencoder.tsv: `java -Dfile.encoding=UTF-8 Oracle.java > java-urlencoder.tsv`. */
class Oracle {
  public static void main(String[] args) {
    String[][] cases = {
      {"UTF-8", " !\"#$%&'()*+,-./09:;<=>?@AZ[\\]^_`az{|}~"},
      {"UTF-8", "é 中文😀a"},
      {"GBK", "镕 a丂b中文~"},
      {"GB18030", "😀1𠮷-ß"},
      {"Big5", "許功蓋 a.b"},
      {"Shift_JIS", "表示ソ ｱ*a"},
      {"EUC-KR", "한글 a_b"},
      {"ISO-2022-JP", "日本 語a/カナ"},
      {"windows-1251", "Привет, мир"},
    };
    for (String[] row : cases) {
      System.out.println(row[0] + "\t" + row[1] + "\t" + URLEncoder.encode(row[1], Charset.forName(row[0])));
    }
  }
}
