import Glibc
import StayCatalog
import StaySnapshots
import StaySources
import StaySystem

/// `stayedge init`.
enum InitCommand: Command {
    private static let source = CatalogFlags.source
    private static let out = Option("out", value: "FILE", help: "Where to write the config. Without it, it is printed.")

    static let syntax = Syntax(
        name: "init",
        summary: "Write all that is inferred of a catalog as a config, and ask what is open.",
        discussion: """
            With that config the answers are the same, and a column or a table that is added later is not read. \
            On a terminal it asks each open question. One that is left open is listed in the config's "open".
            """,
        operands: [source],
        options: CatalogFlags.all + [out],
        examples: ["init app.db --out stayedge.json", "init homes.csv --config stayedge.json --out stayedge.json"]
    )

    static func run(_ arguments: Arguments) throws -> ExitStatus {
        guard !SnapshotFile.isSnapshot(arguments[source]) else {
            throw CommandFailure("a snapshot needs no config; give its source")
        }
        var options = try CatalogFlags.options(arguments)
        let path = arguments[out]
        // The config that is read is the one file whose whole content the new one keeps.
        if let path, let existing = FileStamp(path), existing.size > 0,
            existing.identity != options.configPath.flatMap({ FileStamp($0) })?.identity
        {
            throw CommandFailure("\(path) exists; give it as --config too, to keep what it says, or name another file")
        }
        var asked = Set<String>()
        while true {
            let reader = try CatalogReader(location: arguments[source], options: options)
            let report = try reader.read({ _ in }, startingOver: {})
            let isAsking = isatty(STDIN_FILENO) == 1 && Console.error.isTerminal
            let lines = isAsking ? report.questions.filter { asked.insert($0.subject).inserted }.compactMap(ask) : []
            // An answer may bring more to read, and so further questions.
            options.configLines += lines
            guard lines.isEmpty else { continue }
            let folder = path?.lastIndex(of: "/").flatMap { end in path.map { String($0[...end]) } } ?? "."
            try write(reader.config(keptIn: folder, after: report), to: path)
            if !report.questions.isEmpty {
                Console.error.print("\nStill open. To answer one, append its line to the config.\n")
                for question in report.questions { Console.error.print(question.description) }
            }
            return .success
        }
    }

    /// Nil if it is left open.
    private static func ask(_ question: OpenQuestion) -> String? {
        Console.error.print("\n\(question.heading)")
        for (index, answer) in question.answers.enumerated() {
            Console.error.print("  \(index + 1). \(answer.meaning): \(answer.line)")
        }
        while true {
            Console.error.print("Its number, a line of your own, or Enter to leave it open: ", terminator: "")
            guard let reply = readLine()?.drop(while: \.isWhitespace), !reply.isEmpty else { return nil }
            if reply.first == "{" { return String(reply) }
            if let number = Int(reply.prefix { !$0.isWhitespace }), question.answers.indices.contains(number - 1) {
                return question.answers[number - 1].line
            }
        }
    }

    private static func write(_ config: String, to path: String?) throws {
        guard let path else { return Console.output.print(config, terminator: "") }
        // It may hold the key of the blur, or the codes of promotions.
        if ["\"blurKey\"", "\"code\""].contains(where: {
            config.split(separator: $0, omittingEmptySubsequences: false).count > 1
        }) {
            umask(0o077)
        }
        try AtomicFile.replace(path) { file in try config.withBytes(file.write) }
        Console.error.print("Wrote \(path). Give it to the other commands as --config \(path).")
    }
}
