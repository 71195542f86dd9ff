#include "groth16/finisher.hpp"

#include <cstring>

#include "codec/point_codec.hpp"
#include "groth16/pairing.hpp"
#include "util/random_stream.hpp"

namespace warpmsm::groth16 {
namespace {

/// Runs `work`, and then wipes the stack that it used, with every copy that a compiler made there.
template <class Work>
void leaving_no_trace(const Work& work) {
  constexpr std::size_t kStackBytes = 32 << 10;  // Several times what the blinding takes.
  struct Wiper {
    [[gnu::noinline, gnu::no_sanitize_address]] ~Wiper() {
      std::array<std::byte, kStackBytes> stack;
      explicit_bzero(stack.data(), stack.size());
    }
  } const wiper;
  [&]() __attribute__((noinline)) { work(); }();
}

/// Uniform from 1 to r - 1.
template <class Fr>
typename Fr::Int secret_scalar() {
  typename Fr::Int value{};
  while (value.is_zero() || !(value < Fr::M::kValue)) {
    util::fill_from_system(value.words);
    value[Fr::Int::kWords - 1] &= ~0U >> Fr::M::kSpareBits;
  }
  return value;
}

/// The few operations that a proof needs in one group.
template <class G>
struct Points {
  using Codec = codec::PointCodec<G, math::Fp<typename G::Base, math::Limbs64>>;
  using Affine = typename Codec::Affine;
  using Full = math::Xyzz<typename Codec::F>;

  static Affine read(const math::RawPoint& raw) {
    Affine point;
    Codec::decode(raw.data(), Codec::kRaw, codec::Validation::kNone, point);
    return point;
  }

  static WARPMSM_NO_INLINE Affine sum(const Affine& p, const Affine& q) {
    Full total = Full::from_affine(p);
    total += Full::from_affine(q);
    return total.to_affine();
  }

  static WARPMSM_NO_INLINE Affine times(const Affine& p, const math::Integer<8>& factor) {
    return math::multiple(Full::from_affine(p), factor).to_affine();
  }

  /// A verifier refuses any other point, whatever its pairing.
  static WARPMSM_NO_INLINE bool is_finite_member(Affine p) {
    return math::complete_and_check<G>(p, false) && math::in_subgroup<G>(Full::from_finite(p));
  }
};

template <class Curve>
class FinisherOn final : public Finisher {
  using E = Pairing<Curve>;
  using G1 = Points<typename Curve::G1>;
  using G2 = Points<typename Curve::G2>;
  using Fr = math::Fp<typename Curve::G1::Scalar, math::Limbs64>;

 public:
  explicit FinisherOn(const FixedPoints& key)
      : alpha_(G1::read(key.alpha_g1)),
        delta_g1_(G1::read(key.delta_g1)),
        beta_(G2::read(key.beta_g2)),
        delta_(G2::read(key.delta_g2)),
        gamma_lines_(E::lines_of(G2::read(key.gamma_g2))),
        delta_lines_(E::lines_of(delta_)),
        alpha_with_beta_(E::miller_loop({{alpha_, E::lines_of(beta_)}})) {}

  std::unique_ptr<const Draft> begin(const math::RawPoint& sum_for_a,
                                     const math::RawPoint& sum_for_b,
                                     const math::RawPoint& public_sum) const override {
    auto draft = std::make_unique<Blinded>(*this);
    leaving_no_trace([&] {
      draft->blind(G1::sum(alpha_, G1::read(sum_for_a)), G2::sum(beta_, G2::read(sum_for_b)));
    });
    draft->pair(G1::read(public_sum));
    return draft;
  }

 private:
  class Blinded final : public Draft {
   public:
    explicit Blinded(const FinisherOn& key) : key_(key) {}
    Blinded(const Blinded&) = delete;
    Blinded& operator=(const Blinded&) = delete;
    ~Blinded() override { explicit_bzero(&mask_of_c_, sizeof mask_of_c_); }

    void blind(typename G1::Affine a, typename G2::Affine b) {
      // No multiple would hide that A is the identity. This pair has the same pairing, 1.
      if (a.is_identity()) {
        a = key_.delta_g1_;
        b = {};
      }
      const auto s = secret_scalar<Fr>();
      const auto t = secret_scalar<Fr>();
      a_ = G1::times(a, t);
      b_ = G2::times(G2::sum(b, G2::times(key_.delta_, s)),
                     math::inverse(Fr::from_integer(t)).to_integer());
      mask_of_c_ = G1::times(a, s);
    }

    void pair(const typename G1::Affine& public_sum) {
      if (!G1::is_finite_member(a_) || !G2::is_finite_member(b_)) return;
      loops_ = key_.alpha_with_beta_ *
               E::miller_loop({{-a_, E::lines_of(b_)}, {public_sum, key_.gamma_lines_}});
    }

    std::optional<ProofPoints> finish(const math::RawPoint& sum_for_c) const override {
      typename G1::Affine c;
      leaving_no_trace([&] { c = G1::sum(G1::read(sum_for_c), mask_of_c_); });
      const bool is_valid = loops_ && G1::is_finite_member(c) &&
                            E::is_one(*loops_ * E::miller_loop({{c, key_.delta_lines_}}));
      if (!is_valid) return std::nullopt;
      return ProofPoints{G1::Codec::raw(a_), G2::Codec::raw(b_), G1::Codec::raw(c)};
    }

   private:
    const FinisherOn& key_;
    typename G1::Affine a_{};
    typename G2::Affine b_{};
    typename G1::Affine mask_of_c_{};
    /// Those of all the pairs but C's. It is empty if A or B is no member of its group.
    std::optional<typename E::Value> loops_;
  };

  typename G1::Affine alpha_, delta_g1_;
  typename G2::Affine beta_, delta_;
  typename E::Lines gamma_lines_, delta_lines_;
  typename E::Value alpha_with_beta_;
};

}  // namespace

std::unique_ptr<const Finisher> Finisher::make(std::string_view g1, const FixedPoints& key) {
  if (g1 == "bn254_g1") return std::make_unique<FinisherOn<Bn254>>(key);
  return std::make_unique<FinisherOn<Bls12381>>(key);
}

}  // namespace warpmsm::groth16
