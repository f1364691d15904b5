#include "ratios.h"

#include <QtGui/QGuiApplication>

#include <benchmark/benchmark.h>

#include <map>

namespace {

struct Ratio
{
    const char *numerator;
    const char *denominator;
    const char *target;
};

std::vector<Ratio> &wantedRatios()
{
    static std::vector<Ratio> ratios;
    return ratios;
}

class RatioReporter : public benchmark::ConsoleReporter
{
public:
    RatioReporter() : ConsoleReporter(OO_Tabular) { }

    void ReportRuns(const std::vector<Run> &runs) override
    {
        ConsoleReporter::ReportRuns(runs);
        for (const Run &run : runs) {
            if (run.run_type != Run::RT_Iteration || run.iterations == 0)
                continue;
            const std::string &arguments = run.run_name.args;
            const std::string name =
                run.run_name.function_name + (arguments.empty() ? "" : "/") + arguments;
            const double seconds = run.cpu_accumulated_time / double(run.iterations);
            double &fastest = m_seconds.try_emplace(name, seconds).first->second;
            fastest = std::min(fastest, seconds);
        }
    }

    void Finalize() override
    {
        for (const Ratio &ratio : wantedRatios()) {
            if (m_seconds.contains(ratio.numerator) && m_seconds.contains(ratio.denominator)) {
                std::printf("%s over %s: %.2f (target: %s)\n", ratio.numerator, ratio.denominator,
                            m_seconds[ratio.numerator] / m_seconds[ratio.denominator],
                            ratio.target);
            }
        }
    }

private:
    std::map<std::string, double> m_seconds;
};

} // namespace

bool reportRatio(const char *numerator, const char *denominator, const char *target) noexcept
{
    wantedRatios().push_back({numerator, denominator, target});
    return true;
}

int main(int argc, char **argv)
{
    if (qEnvironmentVariableIsEmpty("QT_QPA_PLATFORM"))
        qputenv("QT_QPA_PLATFORM", "offscreen");
    benchmark::Initialize(&argc, argv);
    const QGuiApplication application(argc, argv);
    RatioReporter reporter;
    benchmark::RunSpecifiedBenchmarks(&reporter);
    return 0;
}
