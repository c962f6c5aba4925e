pub fn write() -> String {
    String::new()
}
