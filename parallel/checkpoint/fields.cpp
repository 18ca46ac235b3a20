#include "parallel/checkpoint/fields.hpp"

#include <nlohmann/json.hpp>

namespace nqueens::checkpoint {

// Takes the parser's events. Returning false ends the parse.
class Fields::Collector final : public nlohmann::json_sax<nlohmann::json> {
 public:
  explicit Collector(Fields& fields) : fields_(fields.fields_) { fields_.reserve(usual_size); }

  bool start_object(std::size_t /*size*/) override { return !std::exchange(started_, true); }
  bool end_object() override { return true; }

  bool key(std::string& name) override {
    fields_.emplace_back(name, Value());
    return true;
  }

  bool start_array(std::size_t /*size*/) override {
    if (!started_ || std::exchange(in_array_, true)) return false;
    fields_.back().second.emplace<Numbers>().reserve(usual_size);
    return true;
  }

  bool end_array() override { return std::exchange(in_array_, false); }

  bool number_unsigned(std::uint64_t number) override {
    auto* numbers = in_array_ ? std::get_if<Numbers>(&fields_.back().second) : nullptr;
    if (numbers == nullptr || number > std::numeric_limits<std::uint32_t>::max())
      return set(number);
    numbers->push_back(static_cast<std::uint32_t>(number));
    return true;
  }

  bool string(std::string& text) override { return set(text); }
  bool null() override { return set({}); }
  bool boolean(bool /*value*/) override { return set({}); }
  bool number_integer(std::int64_t /*value*/) override { return set({}); }
  bool number_float(double /*value*/, const std::string& /*text*/) override { return set({}); }
  bool binary(binary_t& /*value*/) override { return false; }

  bool parse_error(std::size_t /*position*/, const std::string& /*token*/,
                   const nlohmann::json::exception& /*error*/) override {
    return false;
  }

 private:
  static constexpr std::size_t usual_size = 8;

  bool set(Value value) {
    if (started_) fields_.back().second = in_array_ ? Value() : std::move(value);
    return started_;
  }

  std::vector<std::pair<std::string, Value>>& fields_;
  bool started_ = false;
  bool in_array_ = false;
};

std::optional<Fields> Fields::parse(std::string_view text) {
  Fields fields;
  Collector collector(fields);
  if (!nlohmann::json::sax_parse(text.begin(), text.end(), &collector)) return std::nullopt;
  return fields;
}

const Fields::Value* Fields::find(std::string_view key) const {
  for (const auto& [name, value] : fields_) {
    if (name == key) return &value;
  }
  return nullptr;
}

}  // namespace nqueens::checkpoint
