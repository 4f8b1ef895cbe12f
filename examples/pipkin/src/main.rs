fn main() {
    cartwright_script::export(pipkin::game());
}
