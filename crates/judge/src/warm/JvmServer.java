import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.BufferedReader;
import java.io.File;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.FileReader;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.Locale;
import java.util.Properties;
import java.util.TimeZone;
import java.util.jar.JarFile;

/**
 * Runs a program once for each order, each time with a new class loader, so that its static fields start afresh.
 *
 * <p>Usage: {@code JvmServer (-cp FOLDER CLASS | -jar FILE) ORDERS REPORTS}. {@code order.rs} describes the orders and
 * the reports. After a run that leaves something behind, it exits with that run's status in place of a report. So does
 * a run that calls {@code System.exit}.
 */
final class JvmServer implements Runnable {
    /** That of the JVM's own standard output. A program loses what it leaves there. */
    private static final int OUTPUT_BUFFER_BYTES = 128;

    /** Only a full collection frees a run's static fields. There is one when so small a part of the heap is in use. */
    private static final int HEAP_PARTS = 8;

    /** Where {@code waitpid} keeps an exit status. */
    private static final int STATUS_SHIFT = 8;

    private static final Properties PROPERTIES = System.getProperties();
    private static final Locale LOCALE = Locale.getDefault();

    private final ClassLoader loader;
    private final String mainClass;
    private final String[] arguments;
    private volatile int status;

    private JvmServer(ClassLoader loader, String mainClass, String[] arguments) {
        this.loader = loader;
        this.mainClass = mainClass;
        this.arguments = arguments;
    }

    public static void main(String[] words) throws Exception {
        String classPath = words[1];
        String mainClass = words[0].equals("-jar") ? mainClassOfJar(classPath) : words[2];
        PROPERTIES.setProperty("java.class.path", classPath);
        try (BufferedReader orders = new BufferedReader(new FileReader(words[words.length - 2]));
                OutputStream reports = new FileOutputStream(words[words.length - 1])) {
            for (String order = orders.readLine(); order != null; order = orders.readLine()) {
                int status = obey(order.split("\0", -1), classPath, mainClass);
                if (otherThreads().length > 0 || !hasStandardStreams()) {
                    System.exit(status);
                }
                collectGarbage();
                reports.write(Integer.toString(status << STATUS_SHIFT).concat(" 0 0\n").getBytes());
            }
        }
    }

    private static String mainClassOfJar(String path) throws IOException {
        try (JarFile jar = new JarFile(path)) {
            return jar.getManifest().getMainAttributes().getValue("Main-Class");
        }
    }

    /** Returns the run's exit status. */
    private static int obey(String[] order, String classPath, String mainClass) throws Exception {
        int firstArgument = 1 + Integer.parseInt(order[0]);
        resetDefaults();
        resetStreams();
        // A JVM cannot change its environment, so the variables become properties.
        for (String variable : Arrays.copyOfRange(order, 1, firstArgument)) {
            String[] nameAndValue = variable.split("=", 2);
            System.setProperty(nameAndValue[0], nameAndValue[1]);
        }

        URL[] classes = {new File(classPath).toURI().toURL()};
        try (URLClassLoader loader = new URLClassLoader(classes, ClassLoader.getSystemClassLoader().getParent())) {
            JvmServer run = new JvmServer(loader, mainClass, Arrays.copyOfRange(order, firstArgument, order.length));
            Thread thread = new Thread(run, "main");
            thread.setContextClassLoader(loader);
            thread.start();
            thread.join();
            awaitUserThreads();
            return run.status;
        }
    }

    /** Is the program's main thread. */
    @Override
    public void run() {
        try {
            Method entry = Class.forName(mainClass, false, loader).getMethod("main", String[].class);
            entry.setAccessible(true);
            entry.invoke(null, (Object) arguments);
        } catch (InvocationTargetException wrapper) {
            fail(wrapper.getCause());
        } catch (Throwable error) {
            fail(error);
        }
    }

    private void fail(Throwable error) {
        status = 1;
        Thread thread = Thread.currentThread();
        thread.getUncaughtExceptionHandler().uncaughtException(thread, error);
    }

    private static void resetDefaults() {
        System.setProperties((Properties) PROPERTIES.clone());
        Locale.setDefault(LOCALE);
        TimeZone.setDefault(null);
        Thread.setDefaultUncaughtExceptionHandler(null);
    }

    /** Many programs close these, so closing them leaves the descriptors open. */
    private static void resetStreams() throws IOException {
        System.setIn(new BufferedInputStream(new FileInputStream(FileDescriptor.in) {
            @Override
            public void close() {}
        }));
        System.setOut(printStream(FileDescriptor.out, "stdout.encoding"));
        System.setErr(printStream(FileDescriptor.err, "stderr.encoding"));
    }

    private static PrintStream printStream(FileDescriptor descriptor, String encodingProperty) throws IOException {
        OutputStream file = new FileOutputStream(descriptor) {
            @Override
            public void close() {}
        };
        String encoding = System.getProperty(encodingProperty, Charset.defaultCharset().name());
        return new PrintStream(new BufferedOutputStream(file, OUTPUT_BUFFER_BYTES), true, encoding);
    }

    private static boolean hasStandardStreams() {
        return FileDescriptor.in.valid() && FileDescriptor.out.valid() && FileDescriptor.err.valid();
    }

    /** Waits, as a JVM does before it exits, until every thread that is left is a daemon. */
    private static void awaitUserThreads() throws InterruptedException {
        boolean hasWaited = true;
        while (hasWaited) {
            hasWaited = false;
            for (Thread thread : otherThreads()) {
                if (!thread.isDaemon()) {
                    thread.join();
                    hasWaited = true;
                }
            }
        }
    }

    /** Those that a run has started. The JVM's own are in other groups. */
    private static Thread[] otherThreads() {
        Thread[] threads = new Thread[2 * Thread.activeCount()];
        int found = Thread.enumerate(threads);
        int count = 0;
        for (int index = 0; index < found; index++) {
            if (threads[index] != Thread.currentThread()) {
                threads[count++] = threads[index];
            }
        }
        return Arrays.copyOf(threads, count);
    }

    private static void collectGarbage() {
        Runtime runtime = Runtime.getRuntime();
        if (runtime.totalMemory() - runtime.freeMemory() > runtime.maxMemory() / HEAP_PARTS) {
            System.gc();
        }
    }
}
