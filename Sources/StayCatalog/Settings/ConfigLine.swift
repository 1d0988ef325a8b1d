import StaySupport

/// Config for a message to suggest. Each is a whole config file, so that it works when pasted.
enum ConfigLine {
    static func setting(_ name: String, _ value: some JSONValue) -> String { #"{"\#(name)": \#(json(value))}"# }

    static func field(_ name: String, from path: String) -> String { #"{"fields": \#(setting(name, path))}"# }

    static func choice(_ name: String, of values: [String]) -> String {
        values.map { setting(name, $0) }.joined(separator: " or ")
    }

    private static func json(_ value: some JSONValue) -> String {
        String(decoding: JSONWriter.bytes { $0.value(value) }, as: UTF8.self)
    }
}
