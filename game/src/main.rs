fn main() {
    cartwright_script::export(emberkeep::game());
}
