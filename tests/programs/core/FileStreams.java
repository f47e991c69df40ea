// The java.io file classes write, append, seek, list, rename and delete files.
// gc-stress: yes
import java.io.*;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

public class FileStreams {
    public static void main(String[] args) throws IOException {
        File folder = new File("spool/inner");
        System.out.println("mkdirs " + folder.mkdirs() + " " + folder.mkdirs() + " " + folder.isDirectory());
        File text = new File(folder, "notes.txt");
        try (Writer out = new FileWriter(text, StandardCharsets.UTF_8)) { out.write("one\ncaf\u00e9\r\n"); }
        try (Writer out = new FileWriter(text, StandardCharsets.UTF_8, true)) { out.write("three"); }
        try (BufferedReader in = new BufferedReader(new FileReader(text, StandardCharsets.UTF_8))) {
            for (String line; (line = in.readLine()) != null; ) System.out.println(line.length() + " " + line.hashCode());
        }
        FileInputStream in = new FileInputStream(text);
        System.out.println(in.available() + " " + in.skip(4) + " " + in.read() + " " + Arrays.toString(in.readAllBytes()));
        System.out.println("at the end " + in.read() + " " + in.read(new byte[4]) + " " + in.read(new byte[0]));
        in.close();
        try {
            in.read();
        } catch (IOException e) {
            System.out.println("closed: " + e.getClass().getName());
        }

        File data = new File(folder, "data.bin");
        try (RandomAccessFile file = new RandomAccessFile(data, "rw")) {
            file.writeInt(0xCAFE);
            file.writeDouble(-2.5);
            file.seek(20);
            file.writeUTF("tail");
            file.seek(0);
            System.out.println(file.readInt() + " " + file.readDouble() + " " + file.readLong() + " " + file.readUTF());
            file.setLength(6);
            System.out.println(file.length() + " " + file.getFilePointer());
            file.readInt();
        } catch (EOFException e) {
            System.out.println(e.getClass().getName());
        }
        System.out.println("rename " + data.renameTo(new File(folder, "moved.bin")) + " " + data.exists());
        String[] names = folder.list();
        Arrays.sort(names);
        System.out.println(Arrays.toString(names) + " " + text.length() + " " + folder.delete() + " " + text.delete());
        try {
            new FileInputStream(text).close();
        } catch (FileNotFoundException e) {
            System.out.println(e.getClass().getName());
        }
    }
}
