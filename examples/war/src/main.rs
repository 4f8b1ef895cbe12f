fn main() {
    cartwright_script::export(war::game());
}
