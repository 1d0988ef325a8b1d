/// `stayedge manual`.
enum ManualCommand: Command {
    static let syntax = Syntax(
        name: "manual",
        summary: "Print the manual page.",
        examples: ["manual | man -l -"]
    )

    private static let closingSections: KeyValuePairs<String, KeyValuePairs<String, String>> = [
        "ENVIRONMENT": [
            "GATEWAY_INTERFACE": """
            When set, arguments are ignored and one CGI request is answered, from the catalog in STAYEDGE_CATALOG.
            """,
            "STAYEDGE_*": "Each option of serve has a variable, shown beside it. The option wins.",
        ],
        "SIGNALS": [
            "SIGHUP": "serve reloads the catalog in the background.",
            "SIGTERM, SIGINT": "serve finishes the requests in flight and exits with 0.",
        ],
        "EXIT STATUS": [
            "0": "Success.", "1": "The command failed, or check found problems.", "2": "The command line is wrong.",
        ],
        "FILES": [
            "/etc/default/stayedge": "The service's settings.",
            "/etc/nginx/sites-available/stayedge": "The nginx site.",
            "/usr/share/doc/stayedge/docs": "The API, catalogs and operations, in full.",
        ],
    ]

    static func run(_ arguments: Arguments) throws -> ExitStatus {
        var lines = [
            ".TH STAYEDGE 1 \"\" \"\(Program.name) \(Program.version)\" \"User Commands\"", ".nh", ".ad l",
            ".SH NAME", "\(Program.name) \\- \(text(Program.summary))",
            ".SH SYNOPSIS", ".B \(Program.name)", ".I COMMAND", ".RI [ OPTIONS ]",
            ".SH COMMANDS",
        ]
        lines += Program.commands.flatMap { section($0.syntax) }
        for (title, entries) in closingSections { lines += [".SH \(title)"] + entries.flatMap(entry) }
        Console.output.print(lines.joined(separator: "\n"))
        return .success
    }

    private static func section(_ syntax: Syntax) -> [String] {
        var lines = [".SS \(text(Help.synopsis(syntax)))", text(syntax.summary)]
        lines += syntax.paragraphs.flatMap { [".PP", text($0)] }
        lines += syntax.operands.flatMap { entry($0.name, $0.help) }
        lines += syntax.options.flatMap { entry($0.synopsis, Help.describe($0, in: syntax)) }
        return lines + syntax.examples.flatMap { [".PP", text("$ \(Program.name) \($0)")] }
    }

    private static func entry(_ term: String, _ meaning: String) -> [String] {
        [".TP", "\\fB\(text(term))\\fR", text(meaning)]
    }

    /// Escapes what roff would take for a request or turn into typography.
    private static func text(_ plain: String) -> String {
        let escapes: [Character: String] = ["\\": "\\e", "-": "\\-", "'": "\\(aq", "\"": "\\(dq"]
        return (plain.hasPrefix(".") ? "\\&" : "") + plain.map { escapes[$0] ?? String($0) }.joined()
    }
}
