package dev.evenstep.examples.chip8;

import dev.evenstep.Bytes;
import dev.evenstep.Text;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Turns the usual CHIP-8 mnemonics into a ROM. A line is {@code label: MNEMONIC operand, operand ; comment}, each part optional. */
final class Assembler {
    /** In a form, V is a register and N a number or a label. In a code, x and y take the registers and n the number. */
    private static final Map<String, String> CODES = """
            CLS=00E0 | RET=00EE | SYS N=0nnn | JP N=1nnn | CALL N=2nnn | SE V N=3xnn | SNE V N=4xnn | SE V V=5xy0
            LD V N=6xnn | ADD V N=7xnn | LD V V=8xy0 | OR V V=8xy1 | AND V V=8xy2 | XOR V V=8xy3 | ADD V V=8xy4
            SUB V V=8xy5 | SHR V V=8xy6 | SUBN V V=8xy7 | SHL V V=8xyE | SNE V V=9xy0 | LD I N=Annn | JP V N=Bnnn
            RND V N=Cxnn | DRW V V N=Dxyn | SKP V=Ex9E | SKNP V=ExA1 | LD V DT=Fx07 | LD V K=Fx0A | LD DT V=Fx15
            LD ST V=Fx18 | ADD I V=Fx1E | LD F V=Fx29 | LD B V=Fx33 | LD [I] V=Fx55 | LD V [I]=Fx65
            LD R V=Fx75 | LD V R=Fx85
            """.lines()
            .flatMap(Pattern.compile(" \\| ")::splitAsStream)
            .map(entry -> entry.split("=", 2))
            .collect(Collectors.toMap(entry -> entry[0], entry -> entry[1]));

    private static final Set<String> KEYWORDS = Set.of("I", "[I]", "DT", "ST", "K", "F", "B", "R");
    private static final Pattern SEPARATOR = Pattern.compile("[ ,]+");

    private final Map<String, Integer> labels = new HashMap<>();
    private final List<Line> lines = new ArrayList<>();

    private record Line(int number, String mnemonic, List<String> operands) {
        boolean isData() {
            return mnemonic.equals("DB");
        }
    }

    private Assembler() {}

    /** Throws {@link IllegalArgumentException} for a mistake, with its line number. */
    static Rom assemble(String source) {
        var assembler = new Assembler();
        assembler.read(source.toUpperCase(Locale.ROOT).lines().toList());
        String hex = assembler.lines.stream().map(assembler::encode).collect(Collectors.joining());
        return new Rom(Bytes.of(HexFormat.of().parseHex(hex)));
    }

    private void read(List<String> source) {
        int address = Cpu.START;
        for (int number = 1; number <= source.size(); number++) {
            String text = Text.clean(source.get(number - 1).replaceFirst(";.*", ""), Integer.MAX_VALUE);
            int colon = text.indexOf(':');
            if (colon >= 0 && labels.put(text.substring(0, colon).strip(), address) != null) {
                throw mistake(number, text.substring(0, colon), "is defined twice");
            }
            List<String> words = SEPARATOR
                    .splitAsStream(text.substring(colon + 1))
                    .filter(word -> !word.isEmpty())
                    .toList();
            if (!words.isEmpty()) {
                var line = new Line(number, words.get(0), words.subList(1, words.size()));
                lines.add(line);
                address += line.isData() ? line.operands.size() : 2;
            }
        }
    }

    private String encode(Line line) {
        if (line.isData()) {
            return line.operands.stream().map(word -> digits(line, word, 2)).collect(Collectors.joining());
        }
        String code = CODES.get(line.mnemonic
                + line.operands.stream().map(word -> " " + form(word)).collect(Collectors.joining()));
        if (code == null || (code.startsWith("B") && !line.operands.get(0).equals("V0"))) {
            throw mistake(line.number, line.mnemonic + " " + String.join(", ", line.operands), "is not an instruction");
        }
        for (String word : line.operands) {
            if (form(word).equals("V")) {
                code = code.replaceFirst("[xy]", word.substring(1));
            } else if (form(word).equals("N")) {
                code = code.replaceFirst("n+", digits(line, word, code.length() - code.indexOf('n')));
            }
        }
        return code;
    }

    private static String form(String word) {
        return word.matches("V[0-9A-F]") ? "V" : KEYWORDS.contains(word) ? word : "N";
    }

    private String digits(Line line, String word, int count) {
        int value;
        if (word.matches("[0-9]{1,9}")) {
            value = Integer.parseInt(word);
        } else if (word.matches("0X[0-9A-F]{1,7}")) {
            value = Integer.decode(word);
        } else if (labels.containsKey(word)) {
            value = labels.get(word);
        } else {
            throw mistake(line.number, word, "is neither a number nor a label");
        }
        if (value >= 1 << (4 * count)) {
            throw mistake(line.number, word, "does not fit in " + 4 * count + " bits");
        }
        return HexFormat.of().toHexDigits(value, count);
    }

    private static IllegalArgumentException mistake(int line, String text, String why) {
        return new IllegalArgumentException("Line " + line + ": '" + Text.clean(text, 40) + "' " + why + ".");
    }
}
